module outside {
  requires distinctly.core;
}
