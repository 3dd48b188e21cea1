package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// The parts of the binary format that joinData needs: https://webassembly.github.io/spec/core/binary/modules.html
const (
	header      = "\x00asm\x01\x00\x00\x00"
	dataSection = 11
	// A segment opens with its mode and an instruction that gives its address.
	beforeAddress = "\x00\x41" // active in memory 0; i32.const
	afterAddress  = "\x0b"     // end
)

// joinData returns a module that starts with the same memory, from one data segment.
// The linker cuts the data into 100,000 segments to leave out its zeros. That makes a
// smaller file but a larger archive, for zeros compress well and addresses do not.
func joinData(module []byte) ([]byte, error) {
	r := reader{rest: module}
	r.expect(header)
	joined := []byte(header)
	for len(r.rest) > 0 && !r.failed {
		id := r.number()
		body := r.take(r.number())
		if id == dataSection {
			memory, ok := initialMemory(body)
			if !ok {
				return nil, errors.New("the data section is not as Go's linker writes it")
			}
			const segments, address = 1, 0
			body = slices.Concat([]byte{segments}, []byte(beforeAddress), []byte{address}, []byte(afterAddress), sized(memory))
		}
		joined = append(joined, byte(id))
		joined = append(joined, sized(body)...)
	}
	if r.failed {
		return nil, errors.New("the input is not a whole WebAssembly module")
	}
	return joined, nil
}

// initialMemory lays out the segments of a data section, from address 0.
func initialMemory(section []byte) (memory []byte, ok bool) {
	r := reader{rest: section}
	for segments := r.number(); segments > 0 && !r.failed; segments-- {
		r.expect(beforeAddress)
		address := r.number() // signed, but never negative, so it reads the same
		r.expect(afterAddress)
		data := r.take(r.number())
		if missing := address + len(data) - len(memory); missing > 0 {
			memory = append(memory, make([]byte, missing)...)
		}
		copy(memory[address:], data)
	}
	return memory, !r.failed && len(r.rest) == 0
}

// sized puts the length of data in front of it.
func sized(data []byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(data))), data...)
}

// A reader remembers that it has failed, so that its caller need ask only once.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.failed = true
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) expect(text string) {
	if !bytes.Equal(r.take(len(text)), []byte(text)) {
		r.failed = true
	}
}

func (r *reader) number() int {
	n, length := binary.Uvarint(r.rest)
	if length <= 0 || n >= 1<<31 {
		r.failed = true
		return 0
	}
	r.take(length)
	return int(n)
}
