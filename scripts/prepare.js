import { execSync } from 'node:child_process';

// npm runs this before it packs, and in its own clone when it installs from git. It also runs it
// after a plain install in a checkout, where building would only waste time.
const inCheckout =
  !/[\\/]git-clone[^\\/]*$/.test(process.cwd()) && process.env.INIT_CWD === process.cwd();
if (!inCheckout || !['ci', 'install'].includes(process.env.npm_command))
  execSync('npm run build', { stdio: ['ignore', 2, 2] });
