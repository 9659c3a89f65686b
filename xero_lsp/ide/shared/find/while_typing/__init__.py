"""What completion and signature help share: the place, the call and the pattern that are being typed."""
