package model

import "github.com/urlenclint/urlenclint/internal/flow/term"

var s3 = []Row{
	{Names: "CopyObjectInput.CopySource UploadPartCopyInput.CopySource", Sink: term.ToCopySource},
	{Names: "GetObjectInput.Key HeadObjectInput.Key PutObjectInput.Key DeleteObjectInput.Key CopyObjectInput.Key RestoreObjectInput.Key", Sink: term.ToObjectKey},
	{Names: "CreateMultipartUploadInput.Key UploadPartInput.Key UploadPartCopyInput.Key CompleteMultipartUploadInput.Key", Sink: term.ToObjectKey},
	{Names: "AbortMultipartUploadInput.Key ListPartsInput.Key SelectObjectContentInput.Key GetObjectAttributesInput.Key", Sink: term.ToObjectKey},
	{Names: "GetObjectTaggingInput.Key PutObjectTaggingInput.Key DeleteObjectTaggingInput.Key GetObjectAclInput.Key PutObjectAclInput.Key", Sink: term.ToObjectKey},
	{Names: "GetObjectLegalHoldInput.Key PutObjectLegalHoldInput.Key GetObjectRetentionInput.Key PutObjectRetentionInput.Key", Sink: term.ToObjectKey},
	{Names: "GetObjectTorrentInput.Key", Sink: term.ToObjectKey},
	{Names: "ListObjectsInput.Prefix ListObjectsV2Input.Prefix ListObjectVersionsInput.Prefix ListMultipartUploadsInput.Prefix", Sink: term.ToObjectKey},
	{Names: "ListObjectsInput.Marker ListObjectsV2Input.StartAfter ListObjectVersionsInput.KeyMarker ListMultipartUploadsInput.KeyMarker", Sink: term.ToObjectKey},
	{Names: "PutObjectInput.Tagging CopyObjectInput.Tagging CreateMultipartUploadInput.Tagging", Sink: term.ToQuery},
}

var s3Types = []Row{
	{Names: "ObjectIdentifier.Key", Sink: term.ToObjectKey},
	// A listing's keys have no state: the request may ask for them encoded, and the program may have escaped them to store them.
	{Names: "Object.Key ObjectVersion.Key CommonPrefix.Prefix", Origin: term.FromObjectKey},
}

const (
	azblob        = "github.com/Azure/azure-sdk-for-go/sdk/storage/azblob"
	azblobVersion = "v1.8.4"
)

var azblobClient = []Row{
	{Names: "NewClient NewClientWithNoCredential NewClientWithSharedKeyCredential", Sink: term.ToRequest},
	{Names: "NewClientFromConnectionString", Sink: term.ToObjectKey, Arg: 2},
}

var storage = []Library{
	{Path: "github.com/aws/aws-sdk-go-v2/service/s3", Read: "v1.119.3", Rows: s3},
	{Path: "github.com/aws/aws-sdk-go-v2/service/s3", Read: "v1.119.3", Rows: []Row{
		{Names: "RenameObjectInput.Key UpdateObjectEncryptionInput.Key GetObjectAnnotationInput.Key", Sink: term.ToObjectKey},
		{Names: "PutObjectAnnotationInput.Key DeleteObjectAnnotationInput.Key ListObjectAnnotationsInput.Key", Sink: term.ToObjectKey},
		{Names: "RenameObjectInput.RenameSource", Sink: term.ToCopySource},
	}},
	{Path: "github.com/aws/aws-sdk-go-v2/service/s3/types", Read: "v1.119.3", Rows: s3Types},
	{Path: "github.com/aws/aws-sdk-go/service/s3", Read: "v1.55.8", Rows: s3},
	{Path: "github.com/aws/aws-sdk-go/service/s3", Read: "v1.55.8", Rows: s3Types},
	{Path: "github.com/aws/aws-sdk-go/service/s3", Read: "v1.55.8", Rows: []Row{
		{Names: "CopyObjectInput.SetCopySource UploadPartCopyInput.SetCopySource", Sink: term.ToCopySource},
	}},
	{Path: "github.com/aws/aws-sdk-go/service/s3/s3manager", Read: "v1.55.8", Rows: []Row{
		{Names: "UploadInput.Key", Sink: term.ToObjectKey},
		{Names: "UploadInput.Tagging", Sink: term.ToQuery},
	}},
	{Path: "github.com/aws/aws-lambda-go/events", Rows: []Row{
		{Names: "S3Object.Key", Origin: term.FromObjectKey, State: term.QueryEncoded},
		{Names: "S3Object.URLDecodedKey", Origin: term.FromObjectKey, State: term.Plain},
	}},
	{Path: "github.com/minio/minio-go/v7", Read: "v7.4.1", Rows: []Row{
		{Names: "Client.GetObject Client.StatObject Client.PutObject Client.RemoveObject Client.FGetObject Client.FPutObject", Sink: term.ToObjectKey, Arg: 2},
		{Names: "Client.PresignedGetObject Client.PresignedHeadObject Client.PresignedPutObject", Sink: term.ToObjectKey, Arg: 2},
		{Names: "Client.GetObjectTagging Client.PutObjectTagging Client.RemoveObjectTagging", Sink: term.ToObjectKey, Arg: 2},
		{Names: "Client.Presign Client.PresignHeader", Sink: term.ToObjectKey, Arg: 3},
		{Names: "ObjectInfo.Key", Origin: term.FromObjectKey},
		{Names: "CopySrcOptions.Object CopyDestOptions.Object", Sink: term.ToObjectKey},
	}},
	{Path: "cloud.google.com/go/storage", Read: "v1.72.0", Rows: []Row{
		{Names: "BucketHandle.Object BucketHandle.SignedURL BucketHandle.GenerateSignedPostPolicyV4", Sink: term.ToObjectKey},
		{Names: "SignedURL GenerateSignedPostPolicyV4", Sink: term.ToObjectKey, Arg: 1},
		{Names: "ObjectAttrs.Name ObjectAttrs.Prefix", Origin: term.FromObjectKey},
		{Names: "Query.Prefix Query.StartOffset Query.EndOffset", Sink: term.ToObjectKey},
	}},
	{Path: azblob, Read: azblobVersion, Rows: []Row{
		{Names: "Client.UploadBuffer Client.UploadFile Client.UploadStream Client.DeleteBlob", Sink: term.ToObjectKey, Arg: 2},
		{Names: "Client.DownloadBuffer Client.DownloadFile Client.DownloadStream", Sink: term.ToObjectKey, Arg: 2},
	}},
	{Path: azblob + "/container", Read: azblobVersion, Rows: []Row{
		{Names: "Client.NewBlobClient Client.NewAppendBlobClient Client.NewBlockBlobClient Client.NewPageBlobClient", Sink: term.ToObjectKey},
	}},
	{Path: azblob + "/blockblob", Read: azblobVersion, Rows: azblobClient},
	{Path: azblob + "/blob", Read: azblobVersion, Rows: azblobClient},
	{Path: azblob + "/blob", Read: azblobVersion, Rows: []Row{
		{Names: "Client.StartCopyFromURL Client.CopyFromURL", Sink: term.ToRequest, Arg: 1},
	}},
}
