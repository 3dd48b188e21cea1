package explain

import (
	"hzsh/runtime/trace"
	"hzsh/worldgen/codec"
)

// A Funnel is what became of the positions of one or more outermost features.
type Funnel struct {
	Features []*Feature `json:"features"` // in the order in which they first ran
	// Rejections holds the first 4,096 positions that came to nothing.
	Rejections []Rejection `json:"rejections"`
	// Unlisted counts those that came after them.
	Unlisted int64 `json:"-"`
}

const maxRejections = 1 << 12

// A Feature is the funnel of one outermost feature, over all its runs.
type Feature struct {
	Name      string   `json:"name"`
	Chunks    int64    `json:"chunks"`   // how often it ran
	Attempts  int64    `json:"attempts"` // positions that passed every outermost modifier
	Blocks    int64    `json:"blocks"`   // the positions that each run changed, summed
	FarWrites int64    `json:"far_writes"`
	Stages    []*Stage `json:"stages"`
	Warnings  []string `json:"warnings"`
	Verdict   string   `json:"verdict"`
}

// A Stage is a modifier, a feature, or a placed feature inside a feature.
type Stage struct {
	Kind  trace.Kind `json:"kind"`
	Type  string     `json:"type"`
	ID    string     `json:"id,omitzero"`
	Label string     `json:"label"` // such as "count 8"
	In    int64      `json:"in"`
	// Out counts the positions that a modifier gave, or at which a feature changed a block.
	Out     int64    `json:"out"`
	Blocks  int64    `json:"blocks,omitzero"`
	Detail  string   `json:"detail,omitzero"`
	Reasons []Reason `json:"reasons,omitzero"` // why positions came to nothing, commonest first
	Notes   []Reason `json:"notes,omitzero"`   // what else a feature held back from, block by block
	Stages  []*Stage `json:"stages,omitzero"`

	Def codec.Definition `json:"-"`
}

// A Reason is one cause of loss.
type Reason struct {
	Text  string   `json:"text"`
	Count int64    `json:"count"`
	Y     [2]int32 `json:"y"`              // the lowest and highest place looked at
	Found []Found  `json:"found,omitzero"` // what was there, commonest first

	kind lossKind
}

// Found counts a block or a biome that was in the way.
type Found struct {
	ID    string `json:"id"`
	Count int64  `json:"count"`
}

// A Rejection is one position that a stage dropped, or at which it placed nothing.
type Rejection struct {
	Pos     trace.Point `json:"pos"`
	Feature string      `json:"feature"` // the outermost
	Stage   string      `json:"stage"`   // its Label
	Reason  string      `json:"reason"`

	// These say when it happened, for a replay.
	Writes int64 `json:"-"` // that had taken effect, even if they changed nothing
	Visit  int64 `json:"-"` // how many modifiers, features and placed features began before its stage did
}
