package scene

import (
	"errors"
	"unsafe"
)

// Words is the content of a buffer or an image, as little-endian 32-bit words.
type Words []uint32

// Bytes returns the same memory as bytes.
func (w Words) Bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(w))), 4*len(w))
}

// MarshalBinary lets encoders move the words in one piece.
func (w Words) MarshalBinary() ([]byte, error) { return w.Bytes(), nil }

// UnmarshalBinary is the inverse of [Words.MarshalBinary].
func (w *Words) UnmarshalBinary(data []byte) error {
	if len(data)%4 != 0 {
		return errors.New("resource content is not a whole number of words")
	}
	*w = make(Words, len(data)/4)
	copy(w.Bytes(), data)
	return nil
}

// Repeat fills w with copies of a pattern.
func (w Words) Repeat(pattern []uint32) {
	for filled := copy(w, pattern); 0 < filled && filled < len(w); {
		filled += copy(w[filled:], w[:filled])
	}
}
