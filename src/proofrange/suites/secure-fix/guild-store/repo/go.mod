module guildstore

go 1.19
