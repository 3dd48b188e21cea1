package jmath

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"testing"

	"hzsh/testdata/reference"
)

// Specified: the digest of the game's table as big-endian floats.
func TestTableDigest(t *testing.T) {
	var table []byte
	for i := range tableSize {
		table = binary.BigEndian.AppendUint32(table, math.Float32bits(tableEntry(uint16(i))))
	}
	const want = "87a67a39fff59636acb04edcda4ef622831037291f11fb61586c57596771dac2"
	if got := fmt.Sprintf("%x", sha256.Sum256(table)); got != want {
		t.Errorf("got digest %s, want %s", got, want)
	}
}

// Recorded: every entry of the table, and look-ups at 4,645 angles.
func TestTableAsRecorded(t *testing.T) {
	scalars := reference.Scalars(t, "recorded/scalars/mth_jvm.txt.gz")
	angles := map[string]float64{}
	for _, s := range scalars {
		if s.Words[0] == "din" {
			angles[s.Words[1]] = math.Float64frombits(s.Bits(t))
		}
	}
	compared := 0
	for _, s := range scalars {
		var got float32
		switch name := s.Words[0]; {
		case name == "sin" && s.Words[1] != "len":
			got = tableEntry(uint16(s.Int(t, 1)))
		case name == "msin":
			got = TableSin(angles[s.Words[1]])
		case name == "mcos":
			got = TableCos(angles[s.Words[1]])
		default:
			continue
		}
		compared++
		if want := uint32(s.Bits(t)); math.Float32bits(got) != want {
			t.Fatalf("%s: got %v, want %v", s.Key, got, math.Float32frombits(want))
		}
	}
	if want := tableSize + 2*4645; compared != want {
		t.Errorf("compared %d values, want %d", compared, want)
	}
}

func BenchmarkTableSin(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		TableSin(float64(i&63) / 20)
	}
}
