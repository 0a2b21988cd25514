"""How cleanly a change was made: the AST preservation score."""
