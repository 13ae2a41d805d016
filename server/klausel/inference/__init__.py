"""Text as arrays, and the few operations that every trained model runs on them."""
