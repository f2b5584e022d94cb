// Three jobs through P/Invoke and the safe API, beside the same jobs in plain managed C#.
using System;
using System.Diagnostics;
using System.Linq;
using System.Numerics;
using Bolide;

static class Program
{
    const int Cases = 256;
    static readonly Random Random = new Random(1);

    static float Between(float low, float high) => low + (high - low) * (float)Random.NextDouble();

    static Vector3 Within(float reach) => new Vector3(Between(-reach, reach), Between(-reach, reach), Between(-reach, reach));

    /// <summary>Seconds for one case of each job. The jobs take turns for three seconds, and each one's quickest turn counts.</summary>
    static double[] Race(params Action<int>[] jobs)
    {
        double[] best = jobs.Select(_ => double.MaxValue).ToArray();
        for (var all = Stopwatch.StartNew(); all.Elapsed.TotalSeconds < 3;)
            for (int job = 0; job < jobs.Length; job++)
            {
                long start = Stopwatch.GetTimestamp();
                for (int i = 0; i < Cases; i++) jobs[job](i);
                best[job] = Math.Min(best[job], (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency / Cases);
            }
        return best;
    }

    static void Report(string job, double seconds, string rival, double rivalSeconds) =>
        Console.WriteLine($"{job}: {seconds * 1e9:F0} ns; {rival}: {rivalSeconds * 1e9:F0} ns; {rivalSeconds / seconds:F2}x as fast");

    static void EvenPoints()
    {
        Cubic[] cubics = Enumerable.Range(0, Cases).Select(_ => new Cubic(Within(10), Within(10), Within(10), Within(10))).ToArray();
        var (ours, theirs, table) = (new Vector3[100], new Vector3[100], new float[513]);
        double[] times = Race(
            i => cubics[i].EvenPoints(ours),
            i => Managed.EvenPoints(cubics[i], 30, table, theirs),
            i => Managed.EvenPoints(cubics[i], 512, table, theirs),
            i => Managed.Points(cubics[i], theirs));
        float Error(int chords) => cubics.Max(cubic =>
        {
            cubic.EvenPoints(ours);
            Managed.EvenPoints(cubic, chords, table, theirs);
            return ours.Zip(theirs, Vector3.Distance).Max() / cubic.Length();
        });
        Report("100 even points", times[0], $"30 chords, off by {Error(30):0.0e0} of the length", times[1]);
        Report("100 even points", times[0], $"512 chords, off by {Error(512):0.0e0}", times[2]);
        Report("100 even points", times[0], "the floor, 100 points at equal t", times[3]);
    }

    static void Outlines()
    {
        var (style, points) = (new AsteroidStyle(AsteroidPreset.Smooth), new Vector2[AsteroidStyle.MaxPoints]);
        double[] times = Race(i => style.Outline((ulong)i, Lod.Full, points), i => Managed.Outline((ulong)i, points));
        Report($"a SMOOTH outline of {style.Outline(1, Lod.Full, points)} points", times[0], $"{Managed.Outline(1, points)} points on 32 spokes", times[1]);
    }

    static void Aiming()
    {
        const float Speed = 40;
        var (physics, shots) = (new PhysicsModel(PhysicsEngine.PhysX) { Damping = 0.5f }, new Shot[Aim.MaxShots]);
        Vector3[] targets = Enumerable.Range(0, Cases).Select(_ => new Vector3(Between(10, 35), Between(-3, 3), Between(-15, 15))).ToArray();
        AimRequest[] requests = targets.Select(target => new AimRequest(default, new BodyState(target, default), Speed)).ToArray();
        var answers = new Shot[Cases];
        Vector3 sink = default;
        double[] times = Race(
            i => new Aim(default, targets[i]).AtSpeed(physics, Speed, shots),
            i => sink += Managed.AimByStepping(physics, targets[i], Speed),
            i => sink += Managed.AimAsParabola(physics, targets[i], Speed),
            i =>
            {
                if (i == 0) Aim.Many(physics, requests, answers);
            });
        float Miss(Func<Vector3, Vector3> aim) => targets.Max(target =>
        {
            Vector3 velocity = aim(target);
            return Math.Abs(Managed.HeightAt(physics, Managed.Level(velocity), velocity.Y, Managed.Level(target)) - target.Y);
        });
        float miss = Miss(target => new Aim(default, target).TryAtSpeed(physics, Speed, out Shot shot) ? shot.Velocity : throw new Exception("out of reach"));
        Report($"both arcs, off by {miss:F4} m", times[0], $"one arc by stepping, off by {Miss(target => Managed.AimByStepping(physics, target, Speed)):F4} m", times[1]);
        Report("the low arc, in a batch", times[3], "one arc by stepping", times[1]);
        Report("both arcs", times[0], $"the floor, one parabola, off by {Miss(target => Managed.AimAsParabola(physics, target, Speed)):F1} m", times[2]);
    }

    static void Main()
    {
        EvenPoints();
        Outlines();
        Aiming();
    }
}
