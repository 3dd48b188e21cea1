package replay

import (
	"sync"

	"hzsh/runtime/survey"
)

// A progress adds up how far the patches of a sample are, in chunks. One patch takes
// seconds, so its chunks are counted as its search goes on.
type progress struct {
	pace   survey.Pace
	sample *sample

	mu      sync.Mutex
	byPatch []int64
	done    int64
}

func newProgress(pace survey.Pace, s *sample) *progress {
	return &progress{pace: pace, sample: s, byPatch: make([]int64, len(s.patches))}
}

// of returns the pace for one patch, which may count in any unit.
func (p *progress) of(patch int) survey.Pace {
	return survey.Pace{Progress: func(done, total int64) {
		p.mu.Lock()
		defer p.mu.Unlock()
		chunks := int64(len(p.sample.patches[patch])) * done / total
		p.done += chunks - p.byPatch[patch]
		p.byPatch[patch] = chunks
		p.pace.Report(p.done, int64(p.sample.chunks))
	}}
}
