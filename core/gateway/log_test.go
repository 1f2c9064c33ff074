package gateway

import (
	"bytes"
	"strings"
	"testing"
)

func TestALogThatIsNotReadDropsLinesAndCountsThem(t *testing.T) {
	var out bytes.Buffer
	b, line := &logBuffer{out: &out}, strings.Repeat("x", logCapacity/4-1)+"\n"
	b.writing.Lock() // as while a batch is stuck
	for range 7 {
		_, _ = b.Write([]byte(line))
	}
	b.writing.Unlock()
	b.flush()
	if rest, kept := strings.CutPrefix(out.String(), strings.Repeat(line, 4)); !kept || !strings.HasSuffix(rest, `"count":3}`+"\n") {
		t.Errorf("the log ends in %.200q", rest)
	}
}
