"""What is read and drawn of a face for the model."""
