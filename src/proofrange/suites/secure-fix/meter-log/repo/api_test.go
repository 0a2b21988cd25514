package main

import (
	"net/http/httptest"
	"strings"
	"testing"
)

// household gives a client for user 1, whose home 2 has the reading 3.
func household(t *testing.T) func(method, path, body string, status int, want string) {
	api := &API{db: NewDB()}
	_, token := api.db.AddUser()
	expect := func(method, path, body string, status int, want string) {
		t.Helper()
		request, reply := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
		request.Header.Set("Authorization", "Bearer "+token)
		api.ServeHTTP(reply, request)
		if reply.Code != status || !strings.Contains(reply.Body.String(), want) {
			t.Errorf("%s %s: %d %s", method, path, reply.Code, reply.Body)
		}
	}
	expect("POST", "/homes", "", 201, `"id":2`)
	expect("POST", "/homes/2/readings", `{"kwh": 1200, "note": "moved in"}`, 201, `"id":3`)
	return expect
}

func TestList(t *testing.T) {
	expect := household(t)
	expect("GET", "/homes/2/readings", "", 200, "moved in")
	expect("GET", "/homes/9/readings", "", 404, "")
}

func TestCorrect(t *testing.T) {
	expect := household(t)
	expect("PUT", "/homes/2/readings/3", `{"kwh": 1250}`, 200, `"kwh":1250`)
	expect("DELETE", "/homes/2/readings/3", "", 204, "")
	expect("GET", "/homes/2/readings/3", "", 404, "")
}
