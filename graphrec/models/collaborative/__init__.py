"""Models of all readers together: communities of interest, and biases and latent factors from ratings."""
