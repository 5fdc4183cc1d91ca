package tracefile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
)

// decompress picks a decoder by the first bytes of a file. Brotli has no signature, so it comes last.
// Each decoder reports a file that stops too early as [io.ErrUnexpectedEOF].
func decompress(file io.Reader) (io.Reader, error) {
	r := bufio.NewReader(file)
	start, err := r.Peek(4)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(start, []byte("at")):
		_, err = r.Discard(len("at"))
		return &snappyReader{file: r}, err
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return gzip.NewReader(r)
	case bytes.HasPrefix(start, []byte("\x28\xb5\x2f\xfd")):
		// A decoder with no concurrency starts no goroutine, and needs no Close.
		return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxChunkBytes))
	}
	return brotli.NewReader(r), nil
}

// A snappyReader reads apitrace's own framing: Snappy blocks, each after its length.
type snappyReader struct {
	file       io.Reader
	compressed bytes.Buffer
	chunk      []byte
	unread     []byte
	err        error // to return once unread is empty
}

func (s *snappyReader) Read(p []byte) (int, error) {
	for len(s.unread) == 0 {
		if s.err != nil {
			return 0, s.err
		}
		s.err = s.readChunk()
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *snappyReader) readChunk() error {
	var length uint32
	if err := binary.Read(s.file, binary.LittleEndian, &length); err != nil {
		return err
	}
	if length == 0 { // a file system may pad the file of a machine that crashed with zeros
		return io.ErrUnexpectedEOF
	}
	if length > maxChunkBytes {
		return fmt.Errorf("a chunk claims %d bytes", length)
	}
	s.compressed.Reset()
	_, err := io.CopyN(&s.compressed, s.file, int64(length))
	block := s.compressed.Bytes()
	if errors.Is(err, io.EOF) {
		block, err = wholeElements(block)
	}
	if block == nil {
		return err
	}
	if size, _ := snappy.DecodedLen(block); size > maxChunkBytes {
		return fmt.Errorf("a chunk claims to unpack to %d bytes", size)
	}
	chunk, decodeErr := snappy.Decode(s.chunk[:cap(s.chunk)], block)
	if decodeErr != nil {
		return errors.New("a Snappy block is corrupt")
	}
	s.chunk, s.unread = chunk, chunk
	return err
}

// wholeElements makes a valid Snappy block from the start of one. A chunk holds up to a
// megabyte of calls, which is the whole trace of many a program that crashes.
func wholeElements(block []byte) ([]byte, error) {
	total, start := binary.Uvarint(block)
	if start <= 0 {
		return nil, io.ErrUnexpectedEOF
	}
	end, size := start, uint64(0)
	for end < len(block) {
		encoded, decoded := elementSize(block[end:])
		if encoded > uint64(len(block)-end) {
			break
		}
		end, size = end+int(encoded), size+decoded
	}
	if size >= total {
		return nil, errors.New("a chunk is longer than its content")
	}
	return append(binary.AppendUvarint(nil, size), block[start:end]...), io.ErrUnexpectedEOF
}

// elementSize returns the bytes of the Snappy element that starts a block, and the bytes that it stands for.
func elementSize(block []byte) (encoded, decoded uint64) {
	const longestShortLiteral = 60
	upper := uint64(block[0] >> 2)
	switch block[0] & 3 {
	case 1:
		return 2, 4 + upper&7
	case 2:
		return 3, 1 + upper
	case 3:
		return 5, 1 + upper
	}
	if upper < longestShortLiteral {
		return 2 + upper, 1 + upper
	}
	var length [8]byte
	lengthBytes := upper + 1 - longestShortLiteral
	copy(length[:lengthBytes], block[1:])
	decoded = 1 + binary.LittleEndian.Uint64(length[:])
	return 1 + lengthBytes + decoded, decoded
}
