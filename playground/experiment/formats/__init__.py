"""What users store: links, saved experiments and TensorFlow Playground's links."""
