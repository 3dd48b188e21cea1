package stats

import (
	"strings"
	"testing"

	"hzsh/runtime/scenario"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
	"hzsh/testdata/reference"
	"hzsh/worldgen/codec"
)

// planOf plans hzsh stats --seed for a placed feature, or for the blocks of a #tag.
func planOf(tb testing.TB, seed int64, what string) *Plan {
	ws := workspace.New(workspace.Options{Vanilla: reference.Path(tb, "vanilla/26.3")})
	r := Request{Where: scenario.Request{Workspace: ws, Spec: worldspec.Spec{}.WithSeed(seed)}}
	if strings.HasPrefix(what, "#") {
		r.Blocks = []string{what}
	} else {
		r.Features = []codec.Definition{must(must(ws.Registry())(tb).Placed(what))(tb)}
	}
	return must(r.Plan(tb.Context()))(tb)
}
