module cfpdesk

go 1.19
