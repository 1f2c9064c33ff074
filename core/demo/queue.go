package demo

import (
	"net/http"
	"sync/atomic"
	"time"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/rules"
)

// Rules is the rules file that a [Server] starts with.
const Rules = `[[content]]
name = "payment"
method = "POST"
path = "/transfer"
level = 1

[[session]]
name = "gold"
key = "gold-client"
level = 1

[[session]]
name = "member"
key = "default"
level = 0.5
`

// MaxServiceTime bounds [Queue.SetServiceTime].
const MaxServiceTime = 10 * time.Second

// A Queue is the gateway's, with a way to slow the bank down.
type Queue struct {
	*gateway.Queue
	service atomic.Int64 // a time.Duration
}

func newQueue() *Queue {
	r, err := rules.Parse(Rules)
	if err != nil {
		panic(err) // the text is a constant
	}
	q, err := gateway.NewQueue(live.DefaultConfig(), r)
	if err != nil {
		panic(err) // and so are the settings
	}
	return &Queue{Queue: q}
}

// ServiceTime returns the time that is added to the work of each request.
func (q *Queue) ServiceTime() time.Duration { return time.Duration(q.service.Load()) }

// SetServiceTime makes each request keep its worker for d longer. The bank is
// too quick for a queue to build up without it.
func (q *Queue) SetServiceTime(d time.Duration) error {
	if d < 0 || d > MaxServiceTime {
		return &scheduling.SettingError{Setting: "service", Problem: "must be from 0 to " + MaxServiceTime.String()}
	}
	q.service.Store(int64(d))
	return nil
}

// delay makes each request wait for the service time before next runs it.
func (q *Queue) delay(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(q.ServiceTime())
		next.ServeHTTP(w, r)
	})
}
