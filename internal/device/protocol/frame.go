package protocol

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// Each message is sent as one frame, which consists of:
//
//   - a line of text, with the marker and the [dialect];
//   - a [header];
//   - the message and its [appendix], in gob;
//   - the content of the resources, and a checksum of that.
//
// Wrappers such as ssh and gdb print to the same stream, so the reader skips text until it finds the marker.
const marker = "glcheck-gpu protocol "

// maxNoise bounds the text before a frame.
const maxNoise = 1 << 20

// A header gives the length and the checksum of the gob data that follows it.
type header struct {
	Length   uint64
	Checksum uint32
}

// A Writer sends messages.
type Writer struct {
	stream  io.Writer
	message bytes.Buffer
	encoder *gob.Encoder
}

func NewWriter(stream io.Writer) *Writer {
	w := &Writer{stream: stream}
	w.encoder = gob.NewEncoder(&w.message)
	return w
}

// Write sends a [*Request] or a [*Reply].
func (w *Writer) Write(message any) error {
	defer w.message.Reset()
	rest, a, contents := detach(message)
	if err := errors.Join(w.encoder.Encode(rest), w.encoder.Encode(a)); err != nil {
		return err
	}
	// The buffer keeps the first error, and lets large writes pass without a copy.
	stream := bufio.NewWriterSize(w.stream, bufferBytes)
	fmt.Fprintf(stream, "\n%s%s\n", marker, dialect())
	_ = binary.Write(stream, binary.LittleEndian, header{uint64(w.message.Len()), crc32.ChecksumIEEE(w.message.Bytes())})
	_, _ = stream.Write(w.message.Bytes())
	for _, content := range contents {
		_, _ = stream.Write(content.Bytes())
	}
	_ = binary.Write(stream, binary.LittleEndian, checksum(contents))
	return stream.Flush()
}

const bufferBytes = 64 << 10 // what a pipe holds

func checksum(contents []scene.Words) (sum uint32) {
	for _, content := range contents {
		sum = crc32.Update(sum, crc32.IEEETable, content.Bytes())
	}
	return sum
}

// A Reader receives messages.
type Reader struct {
	stream  *bufio.Reader
	noise   io.Writer
	message bytes.Buffer
	decoder *gob.Decoder
}

// NewReader returns a reader that copies the text between messages to noise.
func NewReader(stream io.Reader, noise io.Writer) *Reader {
	r := &Reader{stream: bufio.NewReaderSize(stream, bufferBytes), noise: noise}
	r.decoder = gob.NewDecoder(&r.message)
	return r
}

// Read receives a [*Request] or a [*Reply]. It fails with [io.EOF] or
// [io.ErrUnexpectedEOF] if the other side has hung up.
func (r *Reader) Read(message any) error {
	if err := r.findMarker(); err != nil {
		return err
	}
	var h header
	if err := binary.Read(r.stream, binary.LittleEndian, &h); err != nil {
		return err
	}
	if h.Length > maxMessage {
		return errTooLong
	}
	r.message.Reset()
	if _, err := io.CopyN(&r.message, r.stream, int64(h.Length)); err != nil {
		return err
	}
	if crc32.ChecksumIEEE(r.message.Bytes()) != h.Checksum {
		return errDamaged
	}
	var a appendix
	if err := cmp.Or(r.decoder.Decode(message), r.decoder.Decode(&a)); err != nil {
		return errors.New(err.Error()) // not wrapped: an io.EOF from gob does not mean that the other side hung up
	}
	contents, err := r.readContents(a.Lengths)
	if err == nil {
		attach(message, a, contents)
	}
	return err
}

func (r *Reader) readContents(lengths []int) ([]scene.Words, error) {
	contents, room := make([]scene.Words, len(lengths)), int64(maxContent/4)
	for i, length := range lengths {
		room -= int64(length)
		switch {
		case length < 0 || room < 0:
			return nil, errTooLong
		case length == 0:
			continue
		}
		contents[i] = make(scene.Words, length)
		if _, err := io.ReadFull(r.stream, contents[i].Bytes()); err != nil {
			return nil, err
		}
	}
	var sum uint32
	if err := binary.Read(r.stream, binary.LittleEndian, &sum); err != nil {
		return nil, err
	}
	if sum != checksum(contents) {
		return nil, errDamaged
	}
	return contents, nil
}

var (
	errTooLong = errors.New("a message is longer than any scene")
	errDamaged = errors.New("a message was damaged on its way")
)

const (
	maxMessage = 3 << 30
	maxContent = 16 << 30 // the 2 GiB of resources that a scene may have, and what the steps of a long trace upload
)

// findMarker reads up to the end of the next frame's first line.
func (r *Reader) findMarker() error {
	var line []byte
	for range maxNoise {
		c, err := r.stream.ReadByte()
		switch {
		case err != nil:
			return err
		case c < ' ' && !strings.ContainsRune("\a\b\t\n\v\f\r\x1b", rune(c)):
			return errors.New("it sent bytes that are neither text nor a message")
		case c != '\n':
			line = append(line, c)
			continue
		}
		if version, ok := strings.CutPrefix(string(line), marker); ok {
			return checkVersion(version)
		}
		if len(line) > 0 {
			fmt.Fprintf(r.noise, "%s\n", line)
		}
		line = line[:0]
	}
	return errors.New("it floods its output")
}

// Mismatch occurs in the error that either side gives when the other speaks another dialect. Every release
// uses these words, so glcheck can recognise them in an old worker's output.
const Mismatch = "different releases"

func checkVersion(other string) error {
	if other == dialect() {
		return nil
	}
	if strings.HasSuffix(other, "\r") {
		return errors.New("a terminal lies between glcheck and glcheck-gpu (leave out ssh's -t)")
	}
	return fmt.Errorf("glcheck and glcheck-gpu are of %s (protocols %.20s and %s)", Mismatch, other, dialect())
}
