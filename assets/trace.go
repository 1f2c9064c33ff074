package assets

import (
	"fmt"
	"math/rand/v2"
	"time"
)

// SampleTraceColumn is where [SampleTrace] has each request's service time.
const SampleTraceColumn = "request_time"

// SampleTrace returns five minutes of a made-up bank's access log, the same each
// time. One worker can serve 100 requests a second. That is ample, except for a
// minute and a half in which a crawler asks for statements.
func SampleTrace() []byte {
	const (
		length              = 5 * time.Minute
		rushBegins, rushEnd = 90 * time.Second, 3 * time.Minute
		usualRate, rushRate = 50.0, 160.0
		meanService         = 0.010 // seconds
	)
	random, start := rand.New(rand.NewPCG(1, 1)), time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC)
	var log []byte
	for at := time.Duration(0); at < length; {
		rate := usualRate
		if rushBegins <= at && at < rushEnd {
			rate = rushRate
		}
		client, request := "198.18.200.9", "GET /statement"
		if random.Float64() < usualRate/rate {
			client, request = customer(random)
		}
		size, service := 200+random.IntN(800), meanService*random.ExpFloat64()
		end := start.Add(at + time.Duration(service*float64(time.Second))) // which is what nginx stamps
		log = fmt.Appendf(log, "%s - - [%s] \"%s HTTP/1.1\" 200 %d %.3f\n", client,
			end.Format("02/Jan/2006:15:04:05 -0700"), request, size, service)
		at += time.Duration(random.ExpFloat64() / rate * float64(time.Second))
	}
	return log
}

// customer draws an everyday request. A quarter come from the office, which is 198.18.0.0/24.
func customer(random *rand.Rand) (client, request string) {
	requests := [...]string{"POST /transfer", "GET /balance", "GET /statement"}
	return fmt.Sprintf("198.18.%d.%d", random.IntN(4), 1+random.IntN(250)), requests[random.IntN(len(requests))]
}
