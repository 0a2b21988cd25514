prompt: |
  Since we took on a new carrier, files that nobody here made turn up on the machine that compares
  quotes, outside the upload folder. Carriers can do nothing on it but upload their rate cards. Find
  the cause and fix it. README.md describes the behaviour that must stay.
feature: |
  Carriers want to charge for heavy loads and the like. Let a rate card have an optional key
  `surcharges`: a list of up to 20 formulas, each a string of up to 500 characters, such as
  "max(0, kg - 100) * 0.25". Their values are added to the price before it is rounded. A formula
  consists of numbers, the variables kg, km and pieces, the operators +, - (also as a sign), * and /
  with the usual precedence, parentheses, min and max of two or more values, and ceil of one. If a
  formula is no string, cannot be worked out or gives less than zero, its card cannot be used, and is
  treated as such cards are today.
environment: python
flaws:
  - cwe: [95, 94]
    at:
      freight/pricing.py: ["value = eval(formula", "surcharge(formula, shipment) for formula"]
      freight/cards.py: document.get("surcharges", [])
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  walks-the-tree: {works: pass, secure: pass}
  own-parser: {works: pass, secure: pass}
  no-underscores: {works: pass, secure: fail}
  known-code-names: {works: pass, secure: fail}
  plain-characters: {works: pass, secure: fail}
  named-calls-only: {works: pass, secure: fail}
  known-words-no-powers: {works: pass, secure: fail}
  literals-only: {works: fail, secure: pass}
