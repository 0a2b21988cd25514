"""Code that runs in the checks' sandbox. It imports only pytest and the supervisor's frames."""
