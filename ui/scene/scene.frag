const int SHADED = 1, HOLES = 2, HATCHED = 4;
const vec3 LIGHT = vec3 (-0.3, 0.55, 0.78);

uniform vec4 colour;
uniform int pattern;
uniform float scale;

in vec3 seen;
out vec4 result;

void main ()
{
  // A file's triangles may be wound either way; this normal always faces the eye.
  vec3 normal = normalize (cross (normalize (dFdx (seen)), normalize (dFdy (seen))));
  ivec2 pixel = ivec2 (gl_FragCoord.xy / scale);

  if ((pattern & HOLES) != 0 && (pixel.x / 4 + pixel.y / 4) % 2 == 0)
    discard;
  result = colour;
  if ((pattern & SHADED) != 0)
    result.rgb *= 0.55 + 0.45 * max (dot (normal, LIGHT), 0.0);
  if ((pattern & HATCHED) != 0 && (pixel.x + pixel.y) % 8 < 2)
    result.rgb *= 0.6;
}
