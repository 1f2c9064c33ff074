package demo

import (
	"net/http"
	"time"
)

// NewServerWithWindow returns a server that has never had a wider window.
func NewServerWithWindow(dir string, window time.Duration) *Server {
	s := NewServer(dir)
	s.guard.settings.window = window
	return s
}

// Delay is what the server puts before its bank.
func (q *Queue) Delay(next http.Handler) http.Handler { return q.delay(next) }
