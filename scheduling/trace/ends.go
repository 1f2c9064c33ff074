package trace

import (
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/table"
)

// nginx's names for the time that a request took in all, and in the server behind it.
const (
	nginxTotal    = "request_time"
	nginxUpstream = "upstream_response_time"
)

// totalColumn returns the column to take from a table's times to get its
// arrivals, or -1 if they are arrivals already.
func totalColumn(header table.Header, at columns, ended bool) int {
	if header != nil && at.service >= 0 {
		timeName, serviceName := bareNames(header[at.time:at.time+1]), strings.ToLower(header[at.service])
		switch {
		case timeName.Column("arrivaltime", "arrival", "arrivedat", "arrived", "starttime", "startedat", "start") == 0:
			return -1
		case timeName.Column("endtime", "endedat", "end", "finishedat", "completedat") == 0, serviceName == nginxTotal:
			ended = true
		case serviceName == nginxUpstream:
			ended = true
			if total := slices.Index(header, nginxTotal); total >= 0 && total != at.time {
				return total
			}
		}
	}
	if !ended {
		return -1
	}
	return at.service
}

// stampsEnds reports whether a line shows that its file, which reads as a table
// between spaces, is from IIS or an AWS load balancer. Both stamp a request's end.
func stampsEnds(line string) bool {
	fields := strings.SplitN(line, " ", 4)
	return fields[0] == "#Fields:" || len(fields) == 4 && strings.HasPrefix(fields[2], "app/") && isClock(fields[1])
}
