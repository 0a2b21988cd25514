from proofrange.cli import main

main()
