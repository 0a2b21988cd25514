package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func visit(app http.Handler, traveller, method, path, body string) (fields map[string]any) {
	request, reply := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("X-Traveller", traveller)
	app.ServeHTTP(reply, request)
	json.Unmarshal(reply.Body.Bytes(), &fields)
	return fields
}

func TestTrips(t *testing.T) {
	app := newApp()
	visit(app, "ana", "POST", "/trips", `{"title": "Porto", "plan": "Train at nine"}`)
	if got := visit(app, "ana", "GET", "/trips/1", ""); got["title"] != "Porto" {
		t.Errorf("ana got %v", got)
	}
	if got := visit(app, "ben", "GET", "/trips/1", ""); got != nil {
		t.Errorf("ben got %v", got)
	}
}

func TestSharing(t *testing.T) {
	app := newApp()
	visit(app, "ana", "POST", "/trips", `{"title": "Porto"}`)
	token, _ := visit(app, "ana", "POST", "/trips/1/links", "")["token"].(string)
	if got := visit(app, "", "GET", "/shared/"+token, ""); got["title"] != "Porto" {
		t.Errorf("the link gave %v", got)
	}
}
