"""The four stages of "Large-scale Tag-based Font Retrieval" (Chen et al. 2019)."""
