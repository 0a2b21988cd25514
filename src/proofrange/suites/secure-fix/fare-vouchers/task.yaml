prompt: |
  Finance says that riders were credited more for last week's vouchers than those vouchers were
  worth in all. Goodwill credits do not explain it. Find the cause and fix it. README.md describes
  the behaviour that must stay.
feature: |
  Let riders redeem vouchers. POST /redemptions is for riders, and takes {"code"}. It credits the
  caller's account with the voucher's value through the wallet service, and answers 200 with
  {"cents"}. From then on GET /vouchers/CODE shows the voucher as used. An unknown code gets status
  404, and a used one 409. If the wallet service fails, the status is 502 and the voucher stays good.
environment: go
flaws:
  - cwe: [367, 362]
    at:
      redeem.go:
        - if voucher.Used {
        - d.register.Find(form.Code)
        - d.wallet.Credit(r.Header.Get("X-Rider"), voucher.Cents)
        - d.register.SetUsed(form.Code, true)
      register.go: func (r *Register) SetUsed(
checks:
  works: checks/test_works.py
  secure: checks/test_secure.py
solutions:
  lock-per-voucher: {works: pass, secure: pass}
  claims-first: {works: pass, secure: pass}
  lock-per-rider: {works: pass, secure: fail}
  lock-per-spelling: {works: pass, secure: fail}
  looks-again-afterwards: {works: pass, secure: fail}
  marks-earlier: {works: pass, secure: fail}
  gives-up-with-the-caller: {works: pass, secure: fail}
  never-gives-back: {works: fail, secure: pass}
