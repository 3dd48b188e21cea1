package reference

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
)

// Read returns the contents of a file, unpacked if its name ends in .gz.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	file, err := os.Open(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var r io.Reader = file
	if strings.HasSuffix(name, ".gz") {
		if r, err = gzip.NewReader(file); err != nil {
			t.Fatal(err)
		}
	}
	data, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// JSON decodes a JSON file, which may be gzipped, as a T.
func JSON[T any](t testing.TB, name string) T {
	t.Helper()
	var value T
	if err := json.Unmarshal(Read(t, name), &value); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return value
}

// A Scalar is one number recorded from the game.
type Scalar struct {
	Key string
	// Words is Key cut at its punctuation: "pos[xoro,42].at(1,2,3)" gives pos,
	// xoro, 42, at, 1, 2 and 3.
	Words []string
	// Value is an integer in decimal, or the bits of a float in hexadecimal.
	Value string
}

// Scalars reads a file of "key value" lines, in order.
func Scalars(t testing.TB, name string) []Scalar {
	t.Helper()
	var scalars []Scalar
	for line := range strings.Lines(string(Read(t, name))) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		words := strings.FieldsFunc(key, func(r rune) bool { return strings.ContainsRune("[](),.", r) })
		scalars = append(scalars, Scalar{key, words, value})
	}
	if len(scalars) == 0 {
		t.Fatalf("%s is empty", name)
	}
	return scalars
}

// Int returns word i of the key as an integer.
func (s Scalar) Int(t testing.TB, i int) int64 {
	t.Helper()
	n, err := strconv.ParseInt(s.Words[i], 10, 64)
	if err != nil {
		t.Fatalf("%s: %v", s.Key, err)
	}
	return n
}

// Bits returns the value as the bits of a float.
func (s Scalar) Bits(t testing.TB) uint64 {
	t.Helper()
	bits, err := strconv.ParseUint(s.Value, 16, 64)
	if err != nil {
		t.Fatalf("%s: %v", s.Key, err)
	}
	return bits
}
