"""Read and write files as people save them."""
