"""Font recognition from pictures (Wang et al. 2015), trained as an embedding."""
