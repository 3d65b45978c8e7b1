# docs/checking.md says how to use these.
- id: frond-check
  name: frond check
  description: Checks OpenMP and OpenACC directives. Builds frond on first use.
  language: script
  entry: scripts/hook
  files: &sources >-
    (?ix)\.(c|cc|cp|cpp|cxx|c\+\+|cppm|ixx|cu|hip|h|hh|hpp|hxx|h\+\+|cuh|inl|ipp|tcc|tpp|txx
    |f90|f95|f03|f08|f18|f23|cuf|f|for|ftn|f77|fpp)$
  # frond uses every core itself, and one build must not run twice at once.
  require_serial: true

- id: frond-check-installed
  name: frond check
  description: Checks OpenMP and OpenACC directives, with the frond on the PATH.
  language: system
  entry: frond check
  files: *sources
  require_serial: true
