package gateway

import (
	"errors"
	"net/http"
	"time"
)

// A Guard checks each request, and passes on only those that it admits.
type Guard interface {
	Wrap(next http.Handler) http.Handler
}

// maxWindow keeps sums of times and windows far from overflow.
const maxWindow = 365 * 24 * time.Hour

// CheckWindow says what is wrong with a window, if anything.
func CheckWindow(window time.Duration) error {
	switch {
	case window < time.Second:
		return errors.New("the window must be at least 1 s, since signatures are dated in whole seconds")
	case window > maxWindow:
		return errors.New("the window must be at most a year")
	}
	return nil
}
