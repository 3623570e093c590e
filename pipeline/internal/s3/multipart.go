package s3

import (
	"context"
	"crypto/rand"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"
)

const (
	maxParts = 10_000
	// markHeader tells the object that an upload made from any other at its path.
	markHeader = "X-Amz-Meta-Showdown-Upload"
	// abortGrace is how long a job that is over tries to abort an upload.
	abortGrace = 10 * time.Second
)

// A multipart is an object that is put together from parts. They may be sent at the same time.
type multipart struct {
	client *Client
	at     Path
	mark   string
	id     string // "" unless the upload is open
	// strays means that the store may have begun uploads whose ids never arrived.
	strays bool

	mu    sync.Mutex
	parts []sentPart
}

type sentPart struct {
	PartNumber int
	ETag       string
}

func (m *multipart) begin(ctx context.Context) error {
	m.mark = rand.Text()
	r := request{method: http.MethodPost, at: m.at, query: url.Values{"uploads": {""}}, header: http.Header{markHeader: {m.mark}}}
	r.read = func(reply *http.Response) error {
		var result struct {
			ID string `xml:"UploadId"`
		}
		if err := readXML(reply, "InitiateMultipartUploadResult", &result); err != nil {
			return err
		}
		if m.id = result.ID; m.id == "" {
			return errors.New("the reply has no upload id")
		}
		return nil
	}
	return m.client.retry(ctx, func() error {
		err := m.client.send(ctx, r)
		m.strays = m.strays || KindOf(err) == Outage
		return err
	})
}

func (m *multipart) partRequest(number int) request {
	return request{method: http.MethodPut, at: m.at, query: url.Values{"uploadId": {m.id}, "partNumber": {strconv.Itoa(number)}}}
}

func (m *multipart) sendPart(ctx context.Context, number int, body *io.SectionReader) error {
	r := m.partRequest(number)
	r.body, r.read = body, func(reply *http.Response) error { return m.note(number, reply.Header.Get("ETag")) }
	return m.client.do(ctx, r)
}

func (m *multipart) note(number int, etag string) error {
	if etag == "" {
		return errors.New("the reply has no ETag")
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.parts = append(m.parts, sentPart{number, etag})
	return nil
}

func (m *multipart) complete(ctx context.Context) error {
	slices.SortFunc(m.parts, func(a, b sentPart) int { return a.PartNumber - b.PartNumber })
	list, err := xml.Marshal(struct {
		XMLName xml.Name `xml:"http://s3.amazonaws.com/doc/2006-03-01/ CompleteMultipartUpload"`
		Part    []sentPart
	}{Part: m.parts})
	if err != nil {
		return err
	}
	err = m.client.do(ctx, request{
		method: http.MethodPost, at: m.at, query: url.Values{"uploadId": {m.id}}, body: bodyOf(list), slow: true,
		read: func(reply *http.Response) error { return readXML(reply, "CompleteMultipartUploadResult", &struct{}{}) },
	})
	if err != nil { // an attempt whose reply was lost may have succeeded
		if _, header, _ := m.client.head(ctx, m.at); header.Get(markHeader) != m.mark {
			return err
		}
	}
	m.id = ""
	_ = m.abort(ctx) // only strays are left, which hold nothing
	return nil
}

// abort goes on after ctx has ended, since a store keeps and bills the parts of an open upload.
func (m *multipart) abort(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeoutCause(context.WithoutCancel(ctx), abortGrace, outagef("the store is unavailable"))
	defer cancel()
	if m.id != "" {
		if err = m.abortID(ctx, m.id); err != nil {
			err = fmt.Errorf("the upload %s stays open: %w", m.id, err)
		}
	}
	if m.strays && err == nil {
		if err = m.abortStrays(ctx); err != nil {
			err = fmt.Errorf("an empty upload may stay open: %w", err)
		}
	}
	m.id, m.strays = "", false
	return err
}

func (m *multipart) abortID(ctx context.Context, id string) error {
	err := m.client.do(ctx, request{method: http.MethodDelete, at: m.at, query: url.Values{"uploadId": {id}}})
	if hasCode(err, "NoSuchUpload") {
		return nil
	}
	return err
}

// abortStrays aborts the uploads to this very key that have no part. An upload that
// has a part belongs to another writer.
func (m *multipart) abortStrays(ctx context.Context) error {
	var open struct {
		Upload []struct {
			Key string
			ID  string `xml:"UploadId"`
		}
	}
	err := m.client.do(ctx, request{
		method: http.MethodGet, at: Path{Bucket: m.at.Bucket}, query: url.Values{"uploads": {""}, "prefix": {m.at.Key}},
		read: func(reply *http.Response) error { return readXML(reply, "ListMultipartUploadsResult", &open) },
	})
	for _, upload := range open.Upload {
		if upload.Key == m.at.Key && err == nil {
			err = m.abortIfEmpty(ctx, upload.ID)
		}
	}
	return err
}

func (m *multipart) abortIfEmpty(ctx context.Context, id string) error {
	var sent struct{ Part []sentPart }
	err := m.client.do(ctx, request{
		method: http.MethodGet, at: m.at, query: url.Values{"uploadId": {id}, "max-parts": {"1"}},
		read: func(reply *http.Response) error { return readXML(reply, "ListPartsResult", &sent) },
	})
	switch {
	case hasCode(err, "NoSuchUpload") || len(sent.Part) > 0:
		return nil
	case err != nil:
		return err
	}
	return m.abortID(ctx, id)
}

// CheckWritable finds out, without changing anything, if the keys may not write to a path.
// It sends a part to an upload that does not exist, which needs the same permission.
func (c *Client) CheckWritable(ctx context.Context, at Path) error {
	err := c.do(ctx, (&multipart{at: at, id: "none"}).partRequest(1))
	if kind := KindOf(err); kind == Refused || kind == NoKey {
		return nil
	}
	return err
}
