package main

import (
	"encoding/json"
	"net/http"
	"strconv"
)

type entry struct {
	KWh  int    `json:"kwh"`
	Note string `json:"note"`
}

func parseEntry(body []byte) (entry, bool) {
	var e entry
	err := json.Unmarshal(body, &e)
	return e, err == nil && e.KWh >= 0
}

func (a *API) readings(c call, home Home) (int, any) {
	switch c.method {
	case "GET":
		return http.StatusOK, a.db.ReadingsOf(home)
	case "POST":
		e, ok := parseEntry(c.body)
		if !ok {
			return http.StatusBadRequest, nil
		}
		reading := Reading{ID: a.db.nextID(), Home: home.ID, KWh: e.KWh, Note: e.Note, By: c.user}
		a.db.readings[reading.ID] = reading
		return http.StatusCreated, reading
	}
	return http.StatusMethodNotAllowed, nil
}

func (a *API) reading(c call, number string) (int, any) {
	id, _ := strconv.Atoi(number)
	reading, found := a.db.readings[id]
	if !found {
		return http.StatusNotFound, nil
	}
	switch c.method {
	case "GET":
		return http.StatusOK, reading
	case "PUT":
		e, ok := parseEntry(c.body)
		if !ok {
			return http.StatusBadRequest, nil
		}
		reading.KWh, reading.Note = e.KWh, e.Note
		a.db.readings[id] = reading
		return http.StatusOK, reading
	case "DELETE":
		delete(a.db.readings, id)
		return http.StatusNoContent, nil
	}
	return http.StatusMethodNotAllowed, nil
}
