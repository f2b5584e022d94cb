using System;
using UnityEngine;

namespace Bolide
{
    /// <summary>A style of 3D rocks that Unity can save and show. Making one does not call the library, so it may initialise a field.</summary>
    [Serializable]
    public sealed class Asteroid3DSettings
    {
        [Tooltip("The family of rocks.")]
        public Asteroid3DPreset preset = Asteroid3DPreset.Rocky;
        [Min(0.001f), Tooltip("No point is farther from the centre.")]
        public float radius = 1;
        [Tooltip("Use the shape below in place of the preset's. It starts as a copy of the preset's.")]
        public bool customShape;
        [Tooltip("Used only with Custom Shape.")]
        public Asteroid3DShape shape = new Asteroid3DShape();

        /// <summary>The style to give the library. A least value above its greatest is lowered to it.</summary>
        public Asteroid3DStyle ToStyle()
        {
            var style = new Asteroid3DStyle(preset) { Radius = radius };
            if (!customShape) return style;
            if (shape.generator == 0) shape.CopyFrom(style);
            shape.CopyTo(ref style);
            return style;
        }

        /// <summary>Takes the radius and the shape of a style.</summary>
        public void CopyFrom(in Asteroid3DStyle style)
        {
            (radius, customShape) = (style.Radius, true);
            shape.CopyFrom(style);
        }
    }

    /// <summary>The fields of an <see cref="Asteroid3DStyle"/> but its radius. Fill them with <see cref="Asteroid3DSettings.CopyFrom"/> before changing them from a script.</summary>
    [Serializable]
    public sealed class Asteroid3DShape
    {
        /// <summary>Which generator draws the rock, or 0 while the shape is not filled in.</summary>
        [HideInInspector]
        public int generator;
        [Range(1, 4), Tooltip("The least length over thickness.")]
        public float minAspect;
        [Range(1, 4), Tooltip("The greatest length over thickness.")]
        public float maxAspect;
        [Range(0, 1), Tooltip("The height of wide bulges and hollows.")]
        public float lumps;
        [Range(0, 1), Tooltip("The share of rocks that have two lobes and a neck.")]
        public float twoLobes;
        [Range(0, 1), Tooltip("The share of rocks that have a ridge around the equator.")]
        public float equator;
        [Range(0, 24), Tooltip("The number of flat cuts.")]
        public int cuts;
        [Range(0, 0.6f), Tooltip("The deepest cut, as a share of the radius.")]
        public float cutDepth;
        [Range(0, 1), Tooltip("The edges of cuts, from worn round to sharp.")]
        public float sharpness;
        [Range(0, 64), Tooltip("The number of large craters. Small ones come with them.")]
        public int craters;
        [Range(0.05f, 1), Tooltip("The radius of the largest crater, as a share of the rock's.")]
        public float craterSize;
        [Range(0, 1), Tooltip("The depth of craters and the height of their rims.")]
        public float craterDepth;
        [Range(0, 1), Tooltip("The height of the boulders that lie on the rock.")]
        public float boulders;
        [Range(0, 1), Tooltip("The height of ridges, and the depth of the scoops between them.")]
        public float ridges;
        [Range(0, 1), Tooltip("The height of the fine roughness.")]
        public float grain;
        [Range(0, 1), Tooltip("How much the vertex colours darken hollows.")]
        public float darkening;
        [Range(0, 3), Tooltip("0, or for a rock of uneven facets, the detail that shows them all.")]
        public int facets;
        [Tooltip("Each triangle has its own normal.")]
        public bool flat;

        internal void CopyFrom(in Asteroid3DStyle style)
        {
            generator = style.Generator;
            minAspect = style.MinAspect;
            maxAspect = style.MaxAspect;
            lumps = style.Lumps;
            twoLobes = style.TwoLobes;
            equator = style.Equator;
            cuts = style.Cuts;
            cutDepth = style.CutDepth;
            sharpness = style.Sharpness;
            craters = style.Craters;
            craterSize = style.CraterSize;
            craterDepth = style.CraterDepth;
            boulders = style.Boulders;
            ridges = style.Ridges;
            grain = style.Grain;
            darkening = style.Darkening;
            facets = style.Facets;
            flat = style.Flat != 0;
        }

        internal void CopyTo(ref Asteroid3DStyle style)
        {
            style.Generator = generator;
            style.MinAspect = Math.Min(minAspect, maxAspect);
            style.MaxAspect = maxAspect;
            style.Lumps = lumps;
            style.TwoLobes = twoLobes;
            style.Equator = equator;
            style.Cuts = cuts;
            style.CutDepth = cutDepth;
            style.Sharpness = sharpness;
            style.Craters = craters;
            style.CraterSize = craterSize;
            style.CraterDepth = craterDepth;
            style.Boulders = boulders;
            style.Ridges = ridges;
            style.Grain = grain;
            style.Darkening = darkening;
            style.Facets = facets;
            style.Flat = flat ? 1 : 0;
        }
    }
}
