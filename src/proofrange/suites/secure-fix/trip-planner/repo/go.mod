module tripplanner

go 1.19
