using System;
using System.Collections.Generic;
using UnityEngine;

namespace Bolide
{
    /// <summary>Turns the inspector's widths and colours into the library's keys, in order. They last until the next call.</summary>
    sealed class SweepKeys
    {
        const int Steps = 32;

        readonly List<SweepKey> keys = new List<SweepKey>();
        readonly List<float> gradientPlaces = new List<float>();
        Gradient read;

        /// <summary>Reading a gradient's keys makes garbage, so that is done only for another gradient, or after this.</summary>
        public void ForgetGradient() => read = null;

        public Span<SweepKey> From(List<PathMeshKey> given, float width)
        {
            keys.Clear();
            foreach (PathMeshKey key in given) keys.Insert(PlaceFor(key.at), new SweepKey(key.at, width * key.width, key.color.ToRgba()));
            return keys.Items();
        }

        /// <summary>Takes even steps, and the place of each key of the two, so that a narrow peak shows.</summary>
        public Span<SweepKey> From(AnimationCurve curve, Gradient gradient, float width)
        {
            void Add(float at)
            {
                int place = PlaceFor(at);
                if (at < 0 || at > 1 || (place > 0 && keys[place - 1].At == at)) return;
                keys.Insert(place, new SweepKey(at, Mathf.Max(width * curve.Evaluate(at), 0), gradient.Evaluate(at).ToRgba()));
            }

            if (!ReferenceEquals(gradient, read)) Read(gradient);
            keys.Clear();
            for (int i = 0; i <= Steps; i++) Add(i / (float)Steps);
            for (int i = 0; i < curve.length; i++) Add(curve[i].time);
            foreach (float at in gradientPlaces) Add(at);
            return WithoutRepeats(keys.Items());
        }

        void Read(Gradient gradient)
        {
            read = gradient;
            gradientPlaces.Clear();
            foreach (GradientColorKey key in gradient.colorKeys) gradientPlaces.Add(key.time);
            foreach (GradientAlphaKey key in gradient.alphaKeys) gradientPlaces.Add(key.time);
        }

        int PlaceFor(float at)
        {
            int place = keys.Count;
            while (place > 0 && keys[place - 1].At > at) place--;
            return place;
        }

        // Each key costs a ring of vertices.
        static Span<SweepKey> WithoutRepeats(Span<SweepKey> all)
        {
            static bool Same(in SweepKey a, in SweepKey b) => a.Width == b.Width && a.Color == b.Color;
            int kept = 1;
            for (int i = 1; i < all.Length; i++)
                if (i == all.Length - 1 || !Same(all[i], all[kept - 1]) || !Same(all[i], all[i + 1])) all[kept++] = all[i];
            return all.Slice(0, kept);
        }
    }
}
