package cache

import (
	"bytes"
	"testing"

	"hzsh/worldgen/generator"
)

func piece(i int) (generator.Key, []byte) {
	return generator.Key{byte(i), byte(i >> 8)}, bytes.Repeat([]byte{byte(i)}, 1<<16)
}

func TestMemoryIsBoundedAndKeepsWhatIsInUse(t *testing.T) {
	const count = 3 * capacity >> 16
	m := NewMemory(nil)
	for i := range count {
		m.Save(piece(i))
		if key, want := piece(0); !bytes.Equal(m.Load(key), want) {
			t.Fatalf("the first piece, which is asked for all the time, was lost after %d others", i)
		}
	}
	if held := (len(m.recent) + len(m.older)) << 16; held > capacity {
		t.Errorf("got %d bytes held, want at most %d", held, capacity)
	}
	if key, want := piece(count - 1); !bytes.Equal(m.Load(key), want) {
		t.Error("the last piece was lost")
	}
}

// A choosy store takes the pieces with even keys.
type choosy map[generator.Key][]byte

func (c choosy) Load(key generator.Key) []byte { return c[key] }

func (c choosy) Save(key generator.Key, data []byte) bool {
	if key[0]%2 == 0 {
		c[key] = data
	}
	return c[key] != nil
}

func TestMemoryKeepsWhatTheStoreBehindRefuses(t *testing.T) {
	m := NewMemory(choosy{})
	for i := range 4 {
		key, data := piece(i)
		m.Save(key, data)
		if !bytes.Equal(m.Load(key), data) {
			t.Errorf("piece %d was lost", i)
		}
	}
	if len(m.recent) != 2 {
		t.Errorf("got %d pieces in memory, want the 2 that were refused", len(m.recent))
	}
}
