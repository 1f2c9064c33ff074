package demo

import (
	"testing"
	"time"

	"github.com/trustbench/trustbench/security/stage"
)

func TestAJournalForgetsTheOldestAndKeepsAStorysFirstEvent(t *testing.T) {
	var j Journal
	for request := 1; request <= mostRequests+1; request++ {
		j.Keep(request, request, stage.Story{Events: []stage.Event{{Kind: stage.Original}}})
	}
	var last time.Time
	for range 2 * mostEvents {
		last = last.Add(time.Second)
		j.noteRestart(last)
	}
	if story, _ := j.Story(1); len(story.Events) > 0 {
		t.Error("the oldest request is still kept")
	}
	story, _ := j.Story(2)
	events := story.Events
	if len(events) != mostEvents || events[0].Kind != stage.Original || events[mostEvents-1].At != last {
		t.Errorf("the story is %+v", events)
	}
}
