package stats

import (
	"testing"

	"hzsh/runtime/cache"
	"hzsh/runtime/scenario"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/testdata/reference"
)

// BenchmarkAgain is a later round of hzsh stats --watch: the packs are read again, and the terrain is kept.
func BenchmarkAgain(b *testing.B) {
	options := workspace.Options{Vanilla: reference.Path(b, "vanilla/26.3"), Terrain: cache.NewMemory(nil)}
	round := func() {
		r := Request{Where: scenario.Request{Workspace: workspace.New(options)}}
		must(must(r.Plan(b.Context()))(b).Run(b.Context(), survey.Pace{}))(b)
	}
	round()
	for b.Loop() {
		round()
	}
}
