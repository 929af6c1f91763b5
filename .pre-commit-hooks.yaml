- id: csp-sudoku
  name: check Sudoku puzzles
  description: Fails unless every puzzle has one solution, and every stored solution is right.
  entry: csp-sudoku --summary --strict
  args: [--solvability]
  language: python
  files: (?i)\.(sdk|sdm|ss|sudoku|opensudoku)$
  require_serial: true # it uses every core itself, and --duplicates must see all files at once
