// Package diff is the operation behind hzsh diff: it says which placed features
// differ between two versions of a pack, and how.
//
// The placed features of both versions are paired by name, dimension by dimension.
// A pair is passed over if nothing that it depends on has changed. Otherwise both
// of its versions run alone in the same world, and what they leave is compared.
// A feature whose index has moved runs a third time with its old seed, which tells
// a changed feature from one that only lands elsewhere.
//
// With game data, those runs only give the verdicts, on synthetic ground. What differs is
// then measured as hzsh stats would, with both versions in the same plots of generated terrain.
//
// Terrain is compared by the digest of all that it takes from packs. Where that differs,
// every feature of the dimension is measured.
package diff

import (
	"context"
	"slices"
	"sync"

	"hzsh/runtime/request"
	"hzsh/runtime/survey"
	"hzsh/runtime/workspace"
	"hzsh/runtime/worldspec"
)

// usualChunks is the size of the area, unless the request gives one.
const usualChunks = 64

// None stands for the game without the pack, as either version.
const None = "none"

// A Request asks how two versions of a pack differ.
type Request struct {
	Data     workspace.Options // what lies beneath both
	Old, New string            // the paths of the two versions, or None
	Spec     worldspec.Spec    // what it leaves open is chosen to suit each feature
	Chunks   survey.Chunks     // scattered over generated terrain; else about (0, 0), unless a file gives the world

	Alone, AsSaved bool // as in a scenario.Request
}

// Command returns the command that makes the same request, or "" if none can.
func (r Request) Command() string {
	c := request.NewCommand("hzsh", "diff", r.Old, r.New)
	c.Data(r.Data, r.Spec.Path)
	r.Spec.AddTo(c)
	c.Text("chunks", r.Chunks.String())
	c.Switch("alone", r.Alone)
	c.Switch("as-saved", r.AsSaved)
	return c.String()
}

// Run compares the versions, and reports its progress in hundredths. If ctx ends, the error comes with the differences so far.
func (r Request) Run(ctx context.Context, pace survey.Pace) (*Report, error) {
	beneath := r.Data.WithoutCopiesOf(r.Old, r.New) // or one version would lie beneath the other
	beneath.Warn = onceEach(beneath.Warn)           // the two versions share most of their warnings
	c := comparison{
		old:    withPack(beneath, r.Old),
		new:    withPack(beneath, r.New),
		spec:   r.Spec,
		chunks: r.Chunks,
		pace:   pace,

		alone:   r.Alone,
		asSaved: r.AsSaved,
		grounds: map[string]*realGround{},
	}
	return c.compare(ctx)
}

func withPack(beneath workspace.Options, pack string) *workspace.Workspace {
	if pack != None {
		beneath.Packs = append(slices.Clip(beneath.Packs), pack)
	}
	return workspace.New(beneath)
}

func onceEach(warn func(error)) func(error) {
	var said sync.Map
	return func(warning error) {
		_, repeated := said.LoadOrStore(warning.Error(), true)
		if !repeated && warn != nil {
			warn(warning)
		}
	}
}
