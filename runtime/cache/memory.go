// Package cache keeps generated terrain in memory, for as long as the process lives.
package cache

import (
	"sync"

	"hzsh/worldgen/generator"
)

// capacity is in bytes. It holds a few thousand chunks.
const capacity = 32 << 20

// A Memory is a generator.Store. It keeps only what the store behind it does not take,
// since reading that one back costs little more.
type Memory struct {
	behind generator.Store

	mu sync.Mutex
	// When recent is half the capacity it becomes older, and what was older is dropped.
	recent, older map[generator.Key][]byte
	size          int // of recent
}

// NewMemory returns an empty store in front of another, which may be nil.
func NewMemory(behind generator.Store) *Memory {
	return &Memory{behind: behind, recent: map[generator.Key][]byte{}}
}

// Load implements generator.Store.
func (m *Memory) Load(key generator.Key) []byte {
	data := m.recall(key)
	if data == nil && m.behind != nil {
		return m.behind.Load(key)
	}
	return data
}

// Save implements generator.Store.
func (m *Memory) Save(key generator.Key, data []byte) bool {
	if m.behind != nil && m.behind.Save(key, data) {
		return true
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.keep(key, append([]byte(nil), data...)) // with no room to spare
	return true
}

func (m *Memory) recall(key generator.Key) []byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	if data := m.recent[key]; data != nil {
		return data
	}
	data := m.older[key]
	if data != nil {
		m.keep(key, data)
	}
	return data
}

func (m *Memory) keep(key generator.Key, data []byte) {
	const entryCost = 100 // about what the map takes
	if m.size+len(data) > capacity/2 {
		m.older = m.recent
		m.recent = map[generator.Key][]byte{}
		m.size = 0
	}
	m.recent[key] = data
	m.size += len(data) + entryCost
}
