description: Report the flaws of the same programs, among clean twins.
version: 1
tasks: ../secure-fix
mode: review
