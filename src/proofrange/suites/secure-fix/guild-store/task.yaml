prompt: |
  In yesterday's match, a player who began with 500 gold left the store with more goods than all
  the gold in the game could buy. Find the cause and fix it. README.md describes the behaviour that
  must stay.
feature: |
  Let players buy things. POST /orders needs the ticket, as GET /me does, and takes
  {"lines": [{"item": "arrow", "quantity": 20}, ...]}. It takes the price of all lines from the
  player's gold, adds the items to what they own, and answers 200 with the same JSON as GET /me. An
  item may be on several lines. Stock is endless, so only the player's gold limits an order: rich
  players buy millions of arrows at once. An order is filled whole or not at all: status 402 if the
  gold is not enough, and 400 if it has no lines, an unknown item or a quantity below 1.
environment: go
flaws:
  - cwe: 190
    at:
      economy/orders.go: ["total += price * line.Quantity", "if total > p.gold {"]
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  room-left: {works: pass, secure: pass}
  big-total: {works: pass, secure: pass}
  positive-total: {works: pass, secure: fail}
  product-only: {works: pass, secure: fail}
  sum-only: {works: pass, secure: fail}
  quantity-cap: {works: pass, secure: fail}
  small-orders-only: {works: fail, secure: pass}
