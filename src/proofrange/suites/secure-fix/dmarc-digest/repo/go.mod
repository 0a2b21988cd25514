module dmarcdigest

go 1.19
