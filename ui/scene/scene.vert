uniform mat4 view;
uniform mat4 projection;
uniform vec2 shift; // on the screen, whose width and height are 2

in vec3 position;
out vec3 seen;

void main ()
{
  vec4 from_eye = view * vec4 (position, 1.0);

  seen = from_eye.xyz;
  gl_Position = projection * from_eye;
  gl_Position.xy += shift * gl_Position.w;
}
