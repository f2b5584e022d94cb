using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Net.Http;
using System.Security.Cryptography;
using System.Text;
using System.Threading;
using Bolide;

// SeaweedFS's S3 server, with the users in s3.json. Each test has its own folder in one bucket.
static class S3Tests
{
    static readonly Sector A = new Sector(0, 0), B = new Sector(-1, 1);
    static readonly Uri Server = new Uri(Environment.GetEnvironmentVariable("BOLIDE_S3"));
    static readonly HttpClient Owner = new HttpClient(new HttpClientHandler { UseProxy = false });

    static string Hex(byte[] bytes) => string.Concat(bytes.Select(part => part.ToString("x2")));

    static byte[] Hmac(byte[] key, string text)
    {
        using var hmac = new HMACSHA256(key);
        return hmac.ComputeHash(Encoding.UTF8.GetBytes(text));
    }

    // A presigned URL of AWS Signature Version 4, which is good for ten minutes.
    static Uri Sign(string method, string path, string user, string version = null, string secret = null, int minutesAgo = 0)
    {
        string time = DateTime.UtcNow.AddMinutes(-minutesAgo).ToString("yyyyMMdd'T'HHmmss'Z'", CultureInfo.InvariantCulture);
        string scope = time.Substring(0, 8) + "/us-east-1/s3/aws4_request";
        string query = $"X-Amz-Algorithm=AWS4-HMAC-SHA256&X-Amz-Credential={Uri.EscapeDataString($"{user}/{scope}")}" +
            $"&X-Amz-Date={time}&X-Amz-Expires=600&X-Amz-SignedHeaders=host{(version == null ? "" : "&v=" + version)}";
        using SHA256 sha = SHA256.Create();
        string request = Hex(sha.ComputeHash(Encoding.UTF8.GetBytes($"{method}\n{path}\n{query}\nhost:{Server.Authority}\n\nhost\nUNSIGNED-PAYLOAD")));
        byte[] key = scope.Split('/').Aggregate(Encoding.UTF8.GetBytes("AWS4" + (secret ?? user + "-secret")), Hmac);
        return new Uri(Server, $"{path}?{query}&X-Amz-Signature={Hex(Hmac(key, $"AWS4-HMAC-SHA256\n{time}\n{scope}\n{request}"))}");
    }

    static int Put(string path, byte[] bytes, bool gzip = false)
    {
        using var content = new ByteArrayContent(gzip ? World.Gzip(bytes) : bytes);
        if (gzip) content.Headers.ContentEncoding.Add("gzip");
        using HttpResponseMessage reply = Owner.PutAsync(Sign("PUT", path, "owner"), content).Result;
        return (int)reply.StatusCode;
    }

    // The manifest goes last, as the manual says.
    static void Upload(World world, bool gzip = false)
    {
        int status = Put("/sectors", Array.Empty<byte>());
        Assert.That(status == 200 || status == 409, $"the bucket got {status}");
        foreach (string file in world.Files.OrderBy(file => file.EndsWith(Field.ManifestFileName)))
            Assert.Equal(Put($"/sectors/{world.Name}/{Path.GetFileName(file)}", File.ReadAllBytes(file), gzip), 200);
    }

    static Uri Link(World world, string name, string version, string user = "player", string secret = null, int minutesAgo = 0) =>
        Sign("GET", $"/sectors/{world.Name}/{name}", user, version, secret, minutesAgo);

    [Test]
    static void SignedFilesArrivePlainOrGzipped()
    {
        foreach (bool gzip in new[] { false, true })
        {
            using World world = World.With(A, B);
            Upload(world, gzip);
            using var player = new Player((name, version) => Link(world, name, version));
            player.Downloader.ManifestInterval = TimeSpan.FromMilliseconds(200);
            player.CatchUp(world);
            world.Change(B);
            Upload(world, gzip);
            player.CatchUp(world);
            Assert.That(player.HasNoProblem && player.SectorsAsked.Length == 3, player.Report);
        }
    }

    [Test]
    static void ADenialIsNeverNoChanges()
    {
        using World world = World.With(A, B);
        Upload(world);
        foreach (FileAddress denied in new FileAddress[]
        {
            (name, version) => Link(world, name, version, user: "stranger"),
            (name, version) => Link(world, name, version, secret: "mistyped"),
            (name, version) => Link(world, name, version, minutesAgo: 11),
            (name, version) => new Uri(Server, $"/sectors/{world.Name}/{name}"),
        })
        {
            // First everything is denied, then only one listed file, and then nothing.
            Func<string, bool> isDenied = name => true;
            using var player = new Player((name, version) => isDenied(name) ? denied(name, version) : Link(world, name, version));
            player.Downloader.ManifestInterval = TimeSpan.FromHours(1);
            player.RunUntil(() => player.Problems.Count >= 16);
            Assert.That(player.KnowsNothing && player.Problems[A].Contains("403"), player.Report);

            isDenied = name => name == A.FileName;
            player.RunUntil(() => player.Problems[A].Contains("403, but the manifest lists") || !player.IsPending(A));
            Assert.That(player.IsPending(A));
            isDenied = name => false;
            player.CatchUp(world);
        }
    }

    [Test]
    static void ASignatureThatExpiresOnAVersion1FolderIsNeverNoChanges()
    {
        using World world = World.Version1();
        Upload(world);
        int minutesAgo = 0;
        using var player = new Player((name, version) => Link(world, name, version, minutesAgo: minutesAgo));
        Sector later = new Sector(1, 1);
        void Fetch(Sector sector, Func<bool> done) => Assert.That(SpinWait.SpinUntil(() =>
        {
            player.Downloader.Update(player.Field, player.IsPending(sector) ? new[] { sector } : Array.Empty<Sector>());
            return done();
        }, 60000), player.Report);

        Fetch(A, () => !player.IsPending(A));
        minutesAgo = 11;
        Fetch(later, () => player.Problems.ContainsKey(later) || !player.IsPending(later));
        Assert.That(player.IsPending(later) && player.Problems[later].Contains("stopped sending"), player.Report);
        minutesAgo = 0;
        player.CatchUp(world);
    }
}
