package block

import (
	"strconv"
	"testing"
)

func TestPlaceholdersRunOut(t *testing.T) {
	full := placeholderTable{pairs: make([][]Pair, len(states)-StateCount-1)}
	if _, err := full.state("lab:last", nil, 0); err != nil {
		t.Fatalf("the last number was refused: %v", err)
	}
	want := `"lab:extra": got more than ` + strconv.Itoa(len(states)-StateCount) + " states of unknown blocks, want at most that many"
	if _, err := full.intern("lab:extra", nil); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

// The counters are bytes, so a catalog that outgrew them would wrap around.
func TestLayoutsAndColumnsAreNotShared(t *testing.T) {
	kinds, properties := map[uint8]*kind{}, map[uint8]*Property{0: nil}
	for _, d := range builtin.blocks {
		for _, p := range d.kind.properties {
			layout := states[d.first].layout
			if k, ok := kinds[layout]; ok && k != d.kind || layout == 0 {
				t.Fatalf("%s shares layout %d with another kind", d.name, layout)
			}
			if other, ok := properties[p.column]; ok && other != p {
				t.Fatalf("%s of %s shares column %d with another property", p.name, d.name, p.column)
			}
			kinds[layout], properties[p.column] = d.kind, p
		}
	}
}
