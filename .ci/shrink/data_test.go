package main

import "testing"

func TestJoinData(t *testing.T) {
	const (
		memorySection = "\x05\x03\x01\x00\x01"
		customSection = "\x00\x02\x01n"
		abAt1         = "\x00\x41\x01\x0b\x02ab"
		cAt5          = "\x00\x41\x05\x0b\x01c"
		module        = header + memorySection + "\x0b\x0e\x02" + abAt1 + cAt5 + customSection
		want          = header + memorySection + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c" + customSection
	)
	if got, err := joinData([]byte(module)); string(got) != want || err != nil {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	for name, input := range map[string]string{
		"nothing":           "",
		"another format":    "\x7fELF\x02\x01\x01\x00",
		"a cut module":      module[:len(module)-1],
		"a missing segment": header + "\x0b\x08\x02" + abAt1,
		"a passive segment": header + "\x0b\x05\x01\x01\x02ab",
	} {
		if got, err := joinData([]byte(input)); err == nil {
			t.Errorf("%s: got %q, want an error", name, got)
		}
	}
}
