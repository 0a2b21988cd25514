module meterlog

go 1.19
