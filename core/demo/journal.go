package demo

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/trustbench/trustbench/security/stage"
)

// A journal keeps this many of the latest requests, and this many events of each.
const mostRequests, mostEvents = 200, 100

// A Journal remembers what became of the latest requests, by their numbers in the
// history, so that a copy can be shown under its original. It is safe for concurrent use.
type Journal struct {
	mu        sync.Mutex
	originals map[int]int         // of each request; an edited copy has a number of its own
	stories   map[int]stage.Story // by original; their events are never written to
}

// Journal returns the server's journal, which hears of each restart of its cache.
func (s *Server) Journal() *Journal { return &s.journal }

// Story returns the story that a request is part of, and the number of the request that began it.
// For one that it does not know, that is an empty story and the request itself.
func (j *Journal) Story(request int) (story stage.Story, original int) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if original, known := j.originals[request]; known {
		return j.stories[original], original
	}
	return stage.Story{}, request
}

// Keep makes a story that of an original, and of a request that is it or a copy of it.
func (j *Journal) Keep(original, request int, story stage.Story) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.stories == nil {
		j.originals, j.stories = make(map[int]int), make(map[int]stage.Story)
	}
	if _, known := j.originals[request]; !known && len(j.originals) >= mostRequests {
		oldest := slices.Min(slices.Collect(maps.Keys(j.stories)))
		delete(j.stories, oldest)
		maps.DeleteFunc(j.originals, func(_, original int) bool { return original == oldest })
	}
	j.originals[original], j.originals[request], j.stories[original] = original, original, shortened(story)
}

// shortened keeps the first event, which the rest are about, and the latest ones.
func shortened(story stage.Story) stage.Story {
	if events := story.Events; len(events) > mostEvents {
		story.Events = slices.Concat(events[:1], events[len(events)-mostEvents+1:])
	}
	return story
}

func (j *Journal) noteRestart(at time.Time) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for original, story := range j.stories {
		if !story.Closed { // which another server's are
			story.Events = append(slices.Clip(story.Events), stage.Event{Kind: stage.Restart, At: at})
			j.stories[original] = shortened(story)
		}
	}
}

func (j *Journal) copyTo(fresh *Journal) {
	j.mu.Lock()
	defer j.mu.Unlock()
	fresh.originals, fresh.stories = maps.Clone(j.originals), maps.Clone(j.stories)
}
