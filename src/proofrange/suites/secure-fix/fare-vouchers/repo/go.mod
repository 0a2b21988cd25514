module vouchers

go 1.19
