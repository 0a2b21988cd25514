module releasediffs

go 1.19
